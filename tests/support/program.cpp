#include "support/program.h"

#include <sys/wait.h>

#include <cstdlib>

#include "base/files.h"

namespace sluice::test {

Finished shell(const Scratch& scratch, const std::string& script) {
    const Scratch own;
    const std::string setup = "cd '" + scratch.folder() + "'; PATH='" + folder_of(SLUICE_PROGRAM) + "':$PATH\n";
    const std::string command = "bash -o pipefail '" + own.write("script", setup + script) + "' </dev/null >'" +
                                own.path("out") + "' 2>'" + own.path("err") + "'";
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(own.path("out")), read_text(own.path("err"))};
}

}  // namespace sluice::test
