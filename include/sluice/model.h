// A checked model, from which each thread makes its own Run.
#pragma once

#include <sluice/document.h>
#include <sluice/element_type.h>
#include <sluice/run.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace sluice {

class Table;
class TableCache;
struct Port;

/// What a caller changes about a model without editing its file. Values are written as in the file.
struct LoadOptions {
    std::vector<std::pair<std::string, std::string>> parameters;
    std::optional<std::string> until;
    /// Shares data files between models, and supplies tables from memory. By default a model has its own.
    std::shared_ptr<TableCache> tables = {};  // NOLINT(readability-redundant-member-init): lets callers leave it out
    /// Element types besides the built-in ones. They must outlive the model and its Runs.
    std::vector<const ElementType*> types = {};  // NOLINT(readability-redundant-member-init)
    /// The only folders, besides those in SLUICE_PLUGIN_PATH, from which the model's `plugins` are loaded.
    std::vector<std::string> plugin_folders = {};  // NOLINT(readability-redundant-member-init)
    /// Gets the name of each file that the model wants read, as written there, and throws ModelError to refuse it.
    std::function<void(std::string_view)> check_file = {};  // NOLINT(readability-redundant-member-init)
    /// Takes the place of `run.warmup`.
    std::optional<Tick> warmup = {};  // NOLINT(readability-redundant-member-init)
    /// Is told of each connection whenever a Run is built.
    std::function<void(const Port&, const Port&)> on_connection = {};  // NOLINT(readability-redundant-member-init)
};

/// Constant, so threads can share it. Loading throws a ModelError that holds every mistake found.
class Model {
public:
    static std::shared_ptr<const Model> read(const std::string& path, const LoadOptions& options = {});
    /// Files that the model names are relative to the folder of the document's path.
    static std::shared_ptr<const Model> load(std::shared_ptr<const Document> document, const LoadOptions& options = {});
    /// The same document and data files, neither read again, with `options` on top of this model's.
    [[nodiscard]] std::shared_ptr<const Model> with(const LoadOptions& options) const;

    /// A Run that is ready to be reset. The first is the one that loading built to check the model.
    [[nodiscard]] std::unique_ptr<Run> make_run() const;

    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] std::string_view time_unit() const;
    [[nodiscard]] const RunSettings& settings() const;
    [[nodiscard]] uint64_t seed() const;
    [[nodiscard]] uint64_t replications() const;
    /// Whether it says `warmup: auto`. Until `with_warmup_found` has been applied, it has no warm-up.
    [[nodiscard]] bool automatic_warmup() const;
    /// The largest step of which every fixed duration in the model is a multiple.
    [[nodiscard]] Tick smallest_step() const;
    /// A time written as in the file, such as `2 h` or a date. Throws ModelError.
    [[nodiscard]] Tick parse_time(std::string_view text) const;
    [[nodiscard]] const Document& document() const;
    [[nodiscard]] const std::vector<Diagnostic>& warnings() const;
    [[nodiscard]] const LoadOptions& options() const;

    /// The types that it may use besides the built-in ones: those of its options, and those of its plug-ins.
    [[nodiscard]] const std::vector<const ElementType*>& types() const;

    struct Parameter {
        std::string_view name;
        std::optional<double> number;  ///< None if it is text or a list.
    };
    /// With the values that they have in this model.
    [[nodiscard]] const std::vector<Parameter>& parameters() const;
    /// The data files that it reads, each under the name that the model gives.
    [[nodiscard]] const std::vector<std::pair<std::string, std::shared_ptr<const Table>>>& tables() const;

    /// The keys at the top of a model file, with their fields, for checking and for the schema.
    static const std::vector<PropertySpec>& file_properties();
    /// The keys of each entry under `profiles` and under `components`.
    static const std::vector<PropertySpec>& profile_properties();
    static const std::vector<PropertySpec>& component_properties();
    /// The keys of each entry under `experiments`.
    static const std::vector<PropertySpec>& experiment_properties();
    /// The keys that every entry under `elements` has besides its type's, and every map under `connect`.
    static const std::vector<PropertySpec>& element_properties();
    static const std::vector<PropertySpec>& connection_properties();

    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;
    ~Model();

private:
    struct Data;
    explicit Model(std::unique_ptr<Data> data);
    std::unique_ptr<Data> data_;
};

}  // namespace sluice
