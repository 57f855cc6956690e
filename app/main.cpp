#include "app/cli/command_line.h"
#include "core/base/heap.h"

#include <csignal>

int main(int argc, char** argv) {
    // Past a limit on file size, the write should fail and be reported, not end the program.
    std::signal(SIGXFSZ, SIG_IGN);
    sward::keepFreedMemory();
    return sward::cli::run(argc, argv);
}
