<?xml version='1.0' encoding='utf-8'?>
<testsuites name="qnn-cases" time="0.723" tests="1" failures="0" errors="0">
  <testsuite name="cases.htp-v73" tests="1" failures="0" errors="0" skipped="0" time="0.066" timestamp="2027-01-02T12:22:20">
    <properties>
      <property name="qnn-cases" value="0.1.0" />
      <property name="onnxruntime" value="1.32.0" />
      <property name="onnx" value="1.24.0" />
      <property name="numpy" value="2.4.6" />
      <property name="onnxruntime-qnn" value="2.7.0" />
      <property name="platform" value="linux-x86_64" />
      <property name="target" value="htp:v73" />
      <property name="qnn-sdk" value="2.51.0" />
      <property name="arch" value="v73" />
      <property name="simulator" value="true" />
    </properties>
    <testcase name="good" classname="cases.htp-v73" time="0.066" />
  </testsuite>
</testsuites>
