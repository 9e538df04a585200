#include <sluice/model.h>
#include <sluice/table.h>

#include <algorithm>
#include <mutex>

#include "model/loader.h"

namespace sluice {

struct Model::Data {
    std::shared_ptr<const Document> document;
    LoadOptions options;
    ModelFacts facts;
    std::mutex mutex;
    std::unique_ptr<Run> first_run;

    [[nodiscard]] std::unique_ptr<Run> empty_run() const {
        auto run = std::make_unique<Run>(RunSettings{});
        run->keep(document);
        return run;
    }
};

Model::Model(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Model::~Model() = default;

std::shared_ptr<const Model> Model::read(const std::string& path, const LoadOptions& options) {
    return load(Document::read(path), options);
}

std::shared_ptr<const Model> Model::load(std::shared_ptr<const Document> document, const LoadOptions& options) {
    auto data = std::make_unique<Data>();
    data->document = std::move(document);
    data->options = options;
    if (!data->options.tables) {
        data->options.tables = std::make_shared<TableCache>();
    }
    data->first_run = data->empty_run();
    data->facts = Loader(*data->document, data->options, *data->first_run, {}).build();
    release_freed_memory(*data->first_run);
    return std::shared_ptr<const Model>(new Model(std::move(data)));
}

std::shared_ptr<const Model> Model::with(const LoadOptions& options) const {
    LoadOptions merged = data_->options;
    for (const auto& [name, value] : options.parameters) {
        std::erase_if(merged.parameters, [&name = name](const auto& old) { return old.first == name; });
        merged.parameters.emplace_back(name, value);
    }
    merged.until = options.until ? options.until : merged.until;
    merged.warmup = options.warmup ? options.warmup : merged.warmup;
    merged.on_connection = options.on_connection;  // A listener is not inherited, since variants load on any thread.
    merged.tables = options.tables ? options.tables : merged.tables;
    merged.types.insert(merged.types.begin(), options.types.begin(), options.types.end());
    merged.plugin_folders.insert(merged.plugin_folders.end(), options.plugin_folders.begin(),
                                 options.plugin_folders.end());
    return load(data_->document, merged);
}

std::unique_ptr<Run> Model::make_run() const {
    if (const std::lock_guard lock(data_->mutex); data_->first_run) {
        return std::move(data_->first_run);
    }
    std::unique_ptr<Run> run = data_->empty_run();
    Loader(*data_->document, data_->options, *run, data_->facts.tables).build();
    release_freed_memory(*run);
    return run;
}

Tick Model::parse_time(std::string_view text) const {
    const std::unique_ptr<Run> run = data_->empty_run();
    return Loader(*data_->document, data_->options, *run, data_->facts.tables).parse_time(text);
}

const std::string& Model::name() const { return data_->facts.name; }
std::string_view Model::time_unit() const { return data_->facts.time_unit; }
const RunSettings& Model::settings() const { return data_->facts.settings; }
uint64_t Model::seed() const { return data_->facts.seed; }
uint64_t Model::replications() const { return data_->facts.replications; }
bool Model::automatic_warmup() const { return data_->facts.automatic_warmup; }
Tick Model::smallest_step() const { return data_->facts.smallest_step; }
const Document& Model::document() const { return *data_->document; }
const std::vector<Diagnostic>& Model::warnings() const { return data_->facts.warnings; }
const LoadOptions& Model::options() const { return data_->options; }
const std::vector<Model::Parameter>& Model::parameters() const { return data_->facts.parameters; }
const std::vector<const ElementType*>& Model::types() const { return data_->facts.types; }
const NamedTables& Model::tables() const { return data_->facts.tables; }

}  // namespace sluice
