#pragma once

#include <string>

namespace sluice::test {

/// The whole of a file; throws if it cannot be read.
std::string read_text(const std::string& path);

/// A temporary folder that is removed with everything in it.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::string& folder() const { return folder_; }
    std::string path(const std::string& name) const { return folder_ + "/" + name; }
    /// Writes a file in the folder and gives its path.
    std::string write(const std::string& name, const std::string& text) const;

private:
    std::string folder_;
};

}  // namespace sluice::test
