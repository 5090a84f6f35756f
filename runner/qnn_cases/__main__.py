from qnn_cases.cli import main

main(prog_name="qnn-cases")
