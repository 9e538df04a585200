// The project's own files, as seeds and as data.
#include <sluice/limits.h>
#include <sluice/table.h>

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "fuzz/target.h"

namespace sluice::fuzz {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> sample_files(std::string_view extension) {
    std::vector<fs::path> files;
    for (const char* folder : {SLUICE_SOURCE_DIR "/examples", SLUICE_SOURCE_DIR "/tests"}) {
        for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder)) {
            if (file.path().extension() == extension) files.push_back(file);
        }
    }
    std::ranges::sort(files);
    return files;
}

LoadOptions with_sample_tables() {
    LoadOptions options{.tables = std::make_shared<TableCache>()};
    std::vector<std::string> names;
    for (const fs::path& file : sample_files(".csv")) {
        for (const fs::path& name : {file.filename(), file.parent_path().filename() / file.filename()}) {
            options.tables->supply(names.emplace_back(name), Table::read(file));
        }
    }
    options.check_file = [names](std::string_view name) {
        if (std::ranges::find(names, name) == names.end()) throw ModelError("there is no such file");
    };
    return options;
}

}  // namespace

std::vector<std::string> sample_texts(std::string_view extension) {
    std::vector<std::string> texts;
    for (const fs::path& file : sample_files(extension)) texts.push_back(read_file(file, limits::model_bytes));
    return texts;
}

LoadOptions confined() {
    static const LoadOptions options = with_sample_tables();
    return options;
}

}  // namespace sluice::fuzz
