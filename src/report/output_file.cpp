#include "report/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sluice/errors.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

namespace sluice {
namespace {

[[noreturn]] void fail_to_write(const std::string& path) {
    const int code = errno;
    throw std::system_error(code, std::generic_category(), "cannot write " + path);
}

void write_all(int descriptor, std::string_view text, const std::string& path) {
    while (!text.empty()) {
        const ssize_t written = ::write(descriptor, text.data(), text.size());
        if (written < 0 && errno != EINTR) fail_to_write(path);
        if (written > 0) text.remove_prefix(written);
    }
}

std::filesystem::path resolved(const std::string& path) {
    std::error_code error;
    const auto found = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    return error ? std::filesystem::path(path) : found;
}

/// Standard output or error, if that is where `file` is open, and else -1.
int standard_stream_at(const struct stat& file) {
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        struct stat stream{};
        if (fstat(descriptor, &stream) == 0 && stream.st_dev == file.st_dev && stream.st_ino == file.st_ino) {
            return descriptor;
        }
    }
    return -1;
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    struct stat old{};
    const bool exists = stat(path_.c_str(), &old) == 0;
    if (const int stream = exists ? standard_stream_at(old) : -1; stream >= 0) {
        descriptor_ = dup(stream);
    } else if (path_.empty() || path_.ends_with('/') || (exists ? !S_ISREG(old.st_mode) : errno != ENOENT)) {
        descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    } else if (!exists || access(path_.c_str(), W_OK) == 0) {
        const std::filesystem::path target = resolved(path_);
        target_ = target;
        int attempt = 0;
        do {
            temporary_ = target.parent_path() / fmt::format(".sluice-{}-{}.part", getpid(), attempt++);
            descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        } while (descriptor_ < 0 && errno == EEXIST);
        if (descriptor_ >= 0 && exists) fchmod(descriptor_, old.st_mode & 0777U);
    }
    if (descriptor_ < 0) {
        const std::string cause = std::generic_category().message(errno);
        throw ModelError(fmt::format("cannot write '{}': {}", path_, cause),
                         "name a file in a folder that exists and that you may write to");
    }
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view text) { write_all(descriptor_, text, path_); }

void OutputFile::commit() {
    if (close(std::exchange(descriptor_, -1)) != 0) fail_to_write(path_);
    if (!temporary_.empty() && rename(temporary_.c_str(), target_.c_str()) != 0) fail_to_write(path_);
    temporary_.clear();
}

void print_out(std::string_view text) { write_all(STDOUT_FILENO, text, "the output"); }

bool same_file(const std::string& one, const std::string& other) {
    std::error_code ignored;
    return resolved(one) == resolved(other) && !std::filesystem::is_other(one, ignored);
}

}  // namespace sluice
