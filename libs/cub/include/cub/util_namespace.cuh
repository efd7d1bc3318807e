// CUB's macros are all in one header.
#pragma once

#include "config.cuh"
