#include "base/files.h"

#include <fmt/core.h>
#include <sluice/errors.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace sluice {
namespace {

[[noreturn]] void cannot_read(const std::string& path) {
    const int cause = errno;
    throw ModelError(
        fmt::format("cannot read '{}': {}", path, std::generic_category().message(cause)),
        cause == ENOENT ? "check the name; files named in a model are relative to the model's folder" : "");
}

void check_size(const std::string& path, size_t bytes, size_t most_bytes) {
    if (bytes > most_bytes) {
        throw ModelError(fmt::format("'{}' is larger than the limit of {} MB", path, most_bytes >> 20U));
    }
}

}  // namespace

std::string read_file(const std::string& path, size_t most_bytes) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    struct stat status{};
    if (!file || fstat(fileno(file.get()), &status) != 0) {
        cannot_read(path);
    }
    check_size(path, static_cast<size_t>(status.st_size), most_bytes);
    std::string text;
    text.reserve(static_cast<size_t>(status.st_size));
    // A pipe has no size, so the limit is checked as the text grows.
    std::array<char, size_t{1} << 14U> block{};
    while (std::feof(file.get()) == 0) {
        text.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
        if (std::ferror(file.get()) != 0) {
            cannot_read(path);
        }
        check_size(path, text.size(), most_bytes);
    }
    return text;
}

void check_readable(const std::string& path) {
    if (access(path.c_str(), R_OK) != 0) {
        cannot_read(path);
    }
}

std::string folder_of(std::string_view path) { return std::string(path.substr(0, path.rfind('/') + 1)); }

void drop_byte_order_mark(std::string& text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    if (text.starts_with(mark)) {
        text.erase(0, mark.size());
    }
}

}  // namespace sluice
