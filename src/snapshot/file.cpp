// What a snapshot file holds: the model's text, options and tables, and the state.
#include <sluice/limits.h>
#include <sluice/table.h>
#include <sluice/version.h>

#include <algorithm>

#include "base/files.h"
#include "snapshot/envelope.h"
#include "snapshot/state.h"
#include "snapshot/wire.h"

namespace sluice {
namespace {

void put_cell(Encoder& out, double number) { out.fixed<8>(std::bit_cast<uint64_t>(number)); }
void put_cell(Encoder& out, const std::string& text) { out.text(text); }
void put_cell(Encoder& out, const Date& date) {
    out.whole(date.microseconds);
    out.count(date.utc_offset ? 1 : 0);
    if (date.utc_offset) out.whole(*date.utc_offset);
}

void take_cell(Decoder& in, double& number) { number = std::bit_cast<double>(in.fixed<8>()); }
void take_cell(Decoder& in, std::string& text) { text = in.text(); }
void take_cell(Decoder& in, Date& date) {
    date.microseconds = in.whole();
    if (in.count() != 0) date.utc_offset = static_cast<int32_t>(in.whole() % 360'000);
}

/// A file is kept as its text, so that it is read again by the same rules and its errors keep their lines.
void put_table(Encoder& out, const Table& table) {
    out.text(table.path());
    out.text(table.source());
    out.text(table.known_column());
    out.count(table.columns().size());
    for (const Column& column : table.columns()) {
        out.text(column.name);
        out.count(column.values.index());
        out.count(table.rows());
        std::visit(
            [&](const auto& cells) {
                for (const auto& cell : cells) put_cell(out, cell);
            },
            column.values);
    }
}

std::shared_ptr<const Table> take_table(Decoder& in) {
    std::string path(in.text());
    const std::string_view source = in.text();
    const std::string_view known_column = in.text();
    std::vector<Column> columns(in.below(limits::table_columns + 1));
    for (Column& column : columns) {
        column.name = in.text();
        if (const uint64_t kind = in.below(3); kind == 1) {
            column.values.emplace<1>();
        } else if (kind == 2) {
            column.values.emplace<2>();
        }
        std::visit(
            [&](auto& cells) {
                for (size_t left = in.length(); left > 0; --left) take_cell(in, cells.emplace_back());
            },
            column.values);
    }
    return source.empty() ? Table::from_columns(std::move(path), std::move(columns))
                          : Table::parse(std::string(source), std::move(path), known_column);
}

/// What the caller gives goes before what was saved.
LoadOptions take_options(Decoder& in, const LoadOptions& changes) {
    LoadOptions options = changes;
    for (size_t left = in.length(); left > 0; --left) {
        const std::string_view name = in.text();
        const std::string_view value = in.text();
        if (std::ranges::none_of(changes.parameters, [&](const auto& each) { return each.first == name; })) {
            options.parameters.emplace_back(name, value);
        }
    }
    if (const std::string_view until = in.text(); !until.empty() && !options.until) options.until = until;
    if (const uint64_t warmup = in.below(too_late + 1); warmup != 0) options.warmup = static_cast<Tick>(warmup - 1);
    options.tables = std::make_shared<TableCache>();
    for (size_t left = in.length(); left > 0; --left) {
        std::string name(in.text());
        options.tables->supply(std::move(name), take_table(in));
    }
    return options;
}

SavedRun unpack_contents(Decoder in, const LoadOptions& changes) {
    in.text();  // The release that wrote it, for whoever has to look into the file.
    const auto data = std::make_shared<Snapshot::Data>();
    data->time = static_cast<Tick>(in.below(too_late));
    data->seed = in.count();
    data->replication = in.below(INT64_MAX);
    data->over = in.count() != 0;
    data->has_records = in.count() != 0;
    data->state = in.text();
    data->records = in.text();
    if (data->over && (!changes.parameters.empty() || changes.until)) refuse_fork_of_ended_run();
    std::string path(in.text());
    const auto document = Document::parse(std::string(in.text()), std::move(path));
    return {Model::load(document, take_options(in, changes)), Snapshot(data)};
}

}  // namespace

std::string pack_snapshot(const Model& model, const Snapshot& snapshot) {
    const Snapshot::Data& data = snapshot.data();
    Encoder out;
    out.bytes.reserve(snapshot.bytes() + model.document().text().size() + 4096);
    out.text(version());
    out.count(static_cast<uint64_t>(data.time));
    out.count(data.seed);
    out.count(data.replication);
    out.count(data.over ? 1 : 0);
    out.count(data.has_records ? 1 : 0);
    out.text(data.state);
    out.text(data.records);
    out.text(model.document().path());
    out.text(model.document().text());
    out.count(model.options().parameters.size());
    for (const auto& [name, value] : model.options().parameters) {
        out.text(name);
        out.text(value);
    }
    out.text(model.options().until.value_or(""));
    out.count(static_cast<uint64_t>(model.options().warmup.value_or(-1) + 1));
    out.count(model.tables().size());
    for (const auto& [name, table] : model.tables()) {
        out.text(name);
        put_table(out, *table);
    }
    return seal_envelope(out.bytes);
}

SavedRun unpack_snapshot(std::string_view bytes, const std::string& name, const LoadOptions& changes) {
    try {
        return unpack_contents(Decoder(open_envelope(bytes)), changes);
    } catch (const ModelError& error) {
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        for (Diagnostic& each : diagnostics) each.file = each.file.empty() ? name : each.file;
        throw ModelError(std::move(diagnostics));
    }
}

SavedRun read_snapshot(const std::string& path, const LoadOptions& changes) {
    return unpack_snapshot(read_file(path, limits::snapshot_bytes), path, changes);
}

}  // namespace sluice
