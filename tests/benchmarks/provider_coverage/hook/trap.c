// One-shot breakpoints in a library. Each marks its site in a file that all processes share, and then removes itself.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum { INT3 = 0xCC, CALL = 0xE8, BYTES_PER_SITE = sizeof(uint32_t) + 1 };

static uint8_t *base, *hits;
static uint32_t *addresses;
static size_t count;

static void on_trap(int signal, siginfo_t *info, void *context) {
  greg_t *next_instruction = &((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  uint8_t *site = (uint8_t *)--*next_instruction;
  for (size_t i = 0; i < count; i++) {
    if (base + addresses[i] == site) {
      hits[i] = 1;
      *site = CALL;  // Every site is a direct call.
      return;
    }
  }
  abort();
}

// Returns 0 once every site that has not run yet holds a breakpoint.
int arm(const char *library_path, const char *hits_path) {
  struct link_map *library = dlopen(library_path, RTLD_NOW);
  int file = open(hits_path, O_RDWR);
  if (!library || file < 0) return -1;
  size_t size = lseek(file, 0, SEEK_END);
  addresses = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (addresses == MAP_FAILED) return -1;
  base = (uint8_t *)library->l_addr;
  count = size / BYTES_PER_SITE;
  hits = (uint8_t *)(addresses + count);

  size_t first_page = addresses[0] - addresses[0] % getpagesize();
  size_t length = addresses[count - 1] + 1 - first_page;
  if (mprotect(base + first_page, length, PROT_READ | PROT_WRITE | PROT_EXEC)) return -1;
  struct sigaction action = {.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO};
  sigaction(SIGTRAP, &action, NULL);
  for (size_t i = 0; i < count; i++) {
    if (!hits[i]) base[addresses[i]] = INT3;
  }
  return 0;
}
