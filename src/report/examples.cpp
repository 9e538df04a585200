#include <sluice/examples.h>

#include "base/text.h"

namespace sluice {
namespace {

std::vector<Example> list_examples() {
    using namespace std::string_view_literals;
    const std::vector<Example::File> files = {
#include "example_files.inc"  // made by cmake/examples.cmake
    };
    std::vector<Example> found;
    for (const Example::File& model : files) {
        if (!model.path.ends_with(".yaml") || model.path.find('/') != std::string_view::npos) continue;
        Example example{model.path.substr(0, model.path.rfind('.')), trim(line_of(model.text, 1).substr(1)), model, {}};
        for (const Example::File& file : files) {
            if (!file.path.ends_with(".yaml") && model.text.find(file.path) != std::string_view::npos) {
                example.data.push_back(file);
            }
        }
        found.push_back(std::move(example));
    }
    return found;
}

}  // namespace

const std::vector<Example>& examples() {
    static const std::vector<Example> all = list_examples();
    return all;
}

}  // namespace sluice
