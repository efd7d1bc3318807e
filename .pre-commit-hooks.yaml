- id: cuda2cl-check
  name: cuda2cl check
  description: Finds CUDA that cannot be translated to OpenCL. It needs cuda2cl in PATH.
  entry: cuda2cl check --quiet
  language: system
  files: \.(cu|cuh)$
  require_serial: true
