#include "n64/dragon.h"
#include "n64/machine.h"

int main(void) {
    static Machine machine;
    machine_start(&machine);
    bool is_running = session_show_title(machine.session);
    while (is_running)
        is_running = machine_run_frame(&machine);
    assertf(false, "The first chamber would not load. Build the ROM again with tools/rom.");
}
