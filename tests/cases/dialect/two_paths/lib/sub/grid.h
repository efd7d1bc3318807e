#pragma once
#include "../cell.h"
