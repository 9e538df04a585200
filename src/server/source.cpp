#include "server/source.h"

#include <fmt/core.h>
#include <sluice/table.h>

#include "base/files.h"
#include "base/text.h"

namespace sluice::server {
namespace {

constexpr size_t most_elements = 20'000;

std::string name_of(const Port& port, Direction direction) {
    uint32_t index = 0;
    for (const PortSpec& spec : port.element->ports()) {
        if (spec.direction == direction && spec.carries == port.carries && index++ == port.index) {
            return std::string(spec.name);
        }
    }
    return {};
}

std::shared_ptr<TableCache> example_tables(const Example& example) {
    auto tables = std::make_shared<TableCache>();
    for (const Example::File& file : example.data) {
        const std::string name(file.path);
        if (lower_case(name).ends_with(".csv")) tables->supply(name, Table::parse(std::string(file.text), name));
    }
    return tables;
}

}  // namespace

Loaded load_source(const Json& source, const Folder& folder) {
    const auto path = source.at("path").get<std::string>();
    std::ignore = folder.resolve(path);
    LoadOptions options;
    if (source.contains("example")) options.tables = example_tables(find_example(source["example"].get<std::string>()));
    options.check_file = [&folder, base = folder_of(path)](std::string_view name) {
        std::ignore = folder.resolve(name.starts_with('/') ? std::string(name) : base + std::string(name));
    };
    // Later Runs, on any thread, repeat the first one's connections.
    const auto connections = std::make_shared<std::vector<Loaded::Connection>>();
    const auto listening = std::make_shared<bool>(true);
    options.on_connection = [connections, listening](const Port& from, const Port& to) {
        if (!*listening) return;
        if (from.element->run().elements().size() > most_elements) {
            throw ModelError(fmt::format("the studio shows at most {} elements", most_elements),
                             "run this model with `sluice run`");
        }
        connections->push_back({from.element->index(), to.element->index(), name_of(from, Direction::output),
                                name_of(to, Direction::input), from.carries});
    };
    auto model = Model::load(Document::parse(source.at("text").get<std::string>(), path), options);
    *listening = false;
    return {std::move(model), connections};
}

}  // namespace sluice::server
