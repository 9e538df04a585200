// Running the `sluice` program from a test.
#pragma once

#include <string>

#include "support/files.h"

namespace sluice::test {

struct Finished {
    int status;
    std::string out;
    std::string err;
};

/// Runs a bash script in the scratch folder, with `sluice` on its path.
Finished shell(const Scratch& scratch, const std::string& script);

}  // namespace sluice::test
