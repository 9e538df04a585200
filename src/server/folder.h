// The one folder that the studio may read and write.
#pragma once

#include <sluice/examples.h>

#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sluice::server {

/// Paths are relative to it. Whatever leads outside, by a link too, or to a hidden file is refused with a ModelError.
class Folder {
public:
    explicit Folder(const std::string& path);

    [[nodiscard]] const std::string& path() const { return path_; }
    /// The full path, with links followed. The file need not exist.
    [[nodiscard]] std::string resolve(std::string_view name) const;
    /// The model files directly inside, in order of name.
    [[nodiscard]] std::vector<std::string> models() const;
    /// None if there is no such file.
    [[nodiscard]] std::optional<std::string> read(std::string_view name) const;

    /// Replaces a model whose version is `expected`, or makes one if that is empty. Otherwise it gives false.
    bool save(std::string_view name, std::string_view text, std::string_view expected);
    /// Writes the files that an example needs beside the model `name`. It replaces none.
    void add_data(const Example& example, std::string_view name);

private:
    std::string path_;
    std::mutex saving_;
};

/// Changes whenever the text does.
std::string version_of(std::string_view text);

/// Throws ModelError if there is none.
const Example& find_example(std::string_view name);

}  // namespace sluice::server
