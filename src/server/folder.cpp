#include "server/folder.h"

#include <fmt/core.h>
#include <sluice/errors.h>
#include <sluice/limits.h>

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/text.h"
#include "report/output_file.h"

namespace sluice::server {
namespace {

namespace fs = std::filesystem;

bool is_model_name(std::string_view name) {
    const std::string lower = lower_case(name);
    return lower.ends_with(".yaml") || lower.ends_with(".yml");
}

void write_whole(const std::string& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

}  // namespace

Folder::Folder(const std::string& path) : path_(fs::canonical(path)) {}

std::string Folder::resolve(std::string_view name) const {
    std::error_code error;
    const fs::path full = fs::weakly_canonical(fs::path(path_) / name, error);
    const fs::path inside = full.lexically_relative(path_);
    // `..` starts with a dot too. A link that is still there leads nowhere, and so could not be checked.
    const auto hidden = [](const fs::path& part) { return part.native().starts_with('.'); };
    if (error || name.find('\0') != std::string_view::npos || inside.empty() || std::ranges::any_of(inside, hidden) ||
        fs::is_symlink(full, error)) {
        throw ModelError(fmt::format("'{}' is hidden or outside the model's folder", name),
                         "the studio uses only the files in that folder and below it; copy the file there");
    }
    return full;
}

std::vector<std::string> Folder::models() const {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(path_, ignored)) {
        const std::string name = entry.path().filename();
        if (is_model_name(name) && !name.starts_with('.') && entry.is_regular_file(ignored)) names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
}

std::optional<std::string> Folder::read(std::string_view name) const {
    const std::string path = resolve(name);
    if (!fs::exists(path)) return std::nullopt;
    if (!fs::is_regular_file(path)) throw ModelError(fmt::format("'{}' is not an ordinary file", name));
    return read_file(path, limits::model_bytes);
}

bool Folder::save(std::string_view name, std::string_view text, std::string_view expected) {
    if (!is_model_name(name)) {
        throw ModelError(fmt::format("'{}' cannot be the name of a model", name), "end the name with .yaml");
    }
    const std::lock_guard lock(saving_);
    if (const auto old = read(name); old && version_of(*old) != expected) return false;
    write_whole(resolve(name), text);
    return true;
}

void Folder::add_data(const Example& example, std::string_view name) {
    const std::lock_guard lock(saving_);
    for (const Example::File& file : example.data) {
        const std::string place = folder_of(name).append(file.path);
        if (const auto old = read(place)) {
            if (*old == file.text) continue;
            throw ModelError(fmt::format("the example needs '{}', and a different file has that name", place),
                             "rename that file, or start the studio in another folder");
        }
        const fs::path path = resolve(place);
        fs::create_directories(path.parent_path());
        write_whole(path, file.text);
    }
}

std::string version_of(std::string_view text) {
    return fmt::format("{:x}-{:x}", text.size(), std::hash<std::string_view>()(text));
}

const Example& find_example(std::string_view name) {
    const auto found = std::ranges::find(examples(), name, &Example::name);
    if (found == examples().end()) throw ModelError(fmt::format("there is no example '{}'", name));
    return *found;
}

}  // namespace sluice::server
