# Written by cuda2cl. It needs C and C++ compilers, and OpenCL's headers and loader.
cmake_minimum_required(VERSION 3.16)
project(port LANGUAGES C CXX)
include(cuda2cl/port.cmake)

port_program(main
  "main.cu.cpp"
  "offset.cpp")
