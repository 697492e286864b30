/* The cartridge's 32 KiB of battery-backed RAM. */
#pragma once

#include "app/saves/save_memory.h"

/* On a cartridge that has none, writes are lost, and the storage notices when it reads them back. */
SaveMemory battery_open(void);
