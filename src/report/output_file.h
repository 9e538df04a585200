// Writing files so that a failure never leaves half of one.
#pragma once

#include <sluice/report.h>

#include <string>
#include <string_view>

namespace sluice {

/// Writes to a temporary file beside `path`, which takes its place on `commit` and is removed otherwise. A pipe or a
/// device is written directly. Failing to open throws ModelError, and failing to write throws std::system_error.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view text);
    void commit();
    TextSink sink() {
        return [this](std::string_view text) { write(text); };
    }

private:
    std::string path_;       // As given.
    std::string target_;     // With links followed.
    std::string temporary_;  // Empty if there is none.
    int descriptor_ = -1;
};

/// Writes to standard output, unbuffered. Throws std::system_error if it cannot.
void print_out(std::string_view text);

/// Whether two paths lead to one ordinary file, or would once it is made.
bool same_file(const std::string& one, const std::string& other);

}  // namespace sluice
