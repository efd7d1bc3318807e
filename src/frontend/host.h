#include "frontend/host/host.h"
