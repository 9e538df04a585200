// The models in examples/, built into the library.
#pragma once

#include <string_view>
#include <vector>

namespace sluice {

struct Example {
    struct File {
        std::string_view path;  ///< Relative to the model's folder.
        std::string_view text;
    };

    std::string_view name;
    std::string_view summary;  ///< The comment on its first line.
    File model;
    std::vector<File> data;  ///< The files that it names.
};

/// In order of name.
const std::vector<Example>& examples();

}  // namespace sluice
