// A link while the model loads: its keys, and what it has to convert.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "elements/stepped/record_link.h"
#include "elements/stepped/runner.h"
#include "elements/stepped/units.h"

namespace sluice {
namespace {

std::string_view with_article(RecordKind kind) {
    return kind == RecordKind::instant ? "an instant" : (kind == RecordKind::total ? "a total" : "a mean");
}

std::string shape_text(const RecordFormat& format) {
    return format.shape.empty() ? "one cell" : fmt::format("the shape [{}]", fmt::join(format.shape, ", "));
}

}  // namespace

const std::vector<PropertySpec>& Stepped::connection_properties() {
    using enum PropertySpec::Kind;
    static const std::vector<PropertySpec> properties{
        {"interpolate",
         choice,
         "How an instant is read between records. `auto` is `hold` from a stepper, and `linear` from the rest.",
         "auto",
         {"auto", "hold", "linear"}},
        {"cells", any,
         "For each cell of the receiver, the sender's cell, or a map of its cells to weights. Cells count from 0."},
        {"fields", any, "The sender's field, or a map from each field of the receiver to one of the sender's."},
        {.name = "iterate",
         .kind = number,
         .help = "Closes a loop, which is repeated within each step until this link changes by no more than this.",
         .min = 1e-300},
        {.name = "relax",
         .kind = number,
         .help = "With `iterate`, the share of each change that is passed on. Less than 1 calms a loop that swings.",
         .fallback = "1",
         .min = 0.001,
         .max = 1},
    };
    return properties;
}

RecordLink::RecordLink(Track& from, Runner& to, Input& input, const Setup& setup)
    : track(from),
      reader(&to),
      place(setup.place()),
      tolerance(setup["iterate"].number()),
      relaxation(setup["relax"].number(1)),
      input_(&input) {
    if (input.link_ != nullptr) {
        setup.error(fmt::format("{} already has a link, from {}", reader_name(), input.link_->track.name()),
                    "an input takes one link: name another input, or add flows up in a confluence");
    }
    if (setup["relax"].given() && tolerance == 0) {
        setup["relax"].error("'relax' needs 'iterate'", "add iterate: TOLERANCE, or remove it");
    }
    if (const int choice = setup["interpolate"].choice(); choice != 0) {
        stated_method_ = choice == 1 ? Method::hold : Method::linear;
    }
    read_mapping(setup);
    input.link_ = this;
    track.links.push_back(this);
}

std::string RecordLink::reader_name() const {
    return fmt::format("{}.{}", reader->element.name(), reader->port_name(*input_));
}

void RecordLink::read_mapping(const Setup& setup) {
    const auto add_cell = [&](const Setup& where, double cell, double weight) {
        const size_t count = track.output.format.cells();
        if (!(cell >= 0 && cell < static_cast<double>(count)) || cell != std::floor(cell)) {
            where.error(fmt::format("{} has no such cell", track.name()),
                        fmt::format("its cells count from 0 to {}, with the last index running fastest", count - 1));
            return;
        }
        stated_cells_.push_back({stated_cell_count_, static_cast<size_t>(cell), weight});
    };
    const Setup cells = setup["cells"];
    for (const Setup& cell : cells.given() && !cells.node()->is_list() ? std::vector{cells} : cells.items()) {
        if (cell.node()->is_map()) {
            for (const Setup& part : cell.entries()) {
                add_cell(part, parse_number(part.key()).value_or(-1), part.number());
            }
        } else {
            add_cell(cell, cell.number(), 1);
        }
        ++stated_cell_count_;
    }
    if (const Setup fields = setup["fields"]; fields.given() && fields.node()->is_map()) {
        for (const Setup& field : fields.entries()) {
            stated_fields_.emplace_back(field.key(), field.text());
        }
    } else if (fields.given()) {
        stated_fields_.emplace_back("", fields.text());
    }
}

bool RecordLink::bind(Diagnostics& diagnostics) {
    const RecordFormat& from = track.output.format;
    RecordFormat& to = input_->format;
    to.kind = to.kind.value_or(from.kind.value_or(RecordKind::instant));
    try {
        bind_cells();
        bind_units();
    } catch (const ModelError& error) {
        const Diagnostic& cause = error.diagnostics().front();
        diagnostics.error(place, fmt::format("{} cannot feed {}: {}", track.name(), reader_name(), cause.message),
                          cause.hint);
        return false;
    }
    const Method usual = track.owner.holds_values ? Method::hold : Method::linear;
    method_ = from.covers_interval() ? Method::share : stated_method_.value_or(usual);
    ahead_ = input_->ahead;
    least_ = input_->least;
    factor_ = scale_;
    window_ = 0;
    // A reader that follows another link's instants reads one of the provider's intervals.
    const Tick usual_window = reader->step != 0 ? reader->step : std::max({track.last_span, track.owner.step, Tick{1}});
    set_window(input_->window != 0 ? input_->window : usual_window);
    blended_.resize(from.width());
    replayed_.set_width(from.width());
    input_->cells_.resize(to.width() == 1 ? 0 : to.width());

    const bool whole_records = method_ == Method::share && (track.recording != nullptr || window_ == track.last_span);
    const bool plain_instants = !to.covers_interval() && (method_ != Method::hold || !track.owner.covers_intervals());
    direct_ = from.width() == 1 && terms_.empty() && !track.revises() && (whole_records || plain_instants);
    return true;
}

void RecordLink::bind_units() {
    const RecordFormat& from = track.output.format;
    RecordFormat& to = input_->format;
    const RecordKind given = from.kind.value_or(RecordKind::instant);
    const bool has_units = !from.unit.empty() && !to.unit.empty();
    if (given != RecordKind::instant && to.kind == RecordKind::instant) {
        throw ModelError(fmt::format("reading {} as an instant would lose volume", with_article(given)),
                         "give the input kind: total or kind: mean");
    }
    if (given != RecordKind::instant && stated_method_) {
        throw ModelError(fmt::format("{} is resampled to keep its volume, not interpolated", with_article(given)),
                         "remove 'interpolate'");
    }
    const bool from_amount = given == RecordKind::total;
    const bool to_amount = to.kind == RecordKind::total;
    if (from_amount == to_amount) {
        const UnitConversion conversion = has_units ? convert_units(from.unit, to.unit) : UnitConversion();
        if (to_amount && conversion.offset != 0) {
            throw ModelError(fmt::format("totals in {} cannot be added up", from.unit), "use kind: mean");
        }
        scale_ = conversion.scale;
        offset_ = conversion.offset;
        to.unit = to.unit.empty() ? from.unit : to.unit;
        return;
    }
    const std::string& amount = from_amount ? from.unit : to.unit;
    const std::string& rate = from_amount ? to.unit : from.unit;
    if (given == RecordKind::instant && (!has_units || same_unit(amount, rate))) {
        throw ModelError("an instant says nothing of the volume that a total needs",
                         "give the output kind: total, or if it is a rate, give both ports their units");
    }
    const int64_t seconds_per_unit = reader->element.run().settings().seconds_per_unit;
    const double per_second = has_units ? rate_of_one_per_second(amount, rate) : static_cast<double>(seconds_per_unit);
    window_power_ = from_amount ? -1 : 1;
    scale_ = from_amount ? per_second : 1 / per_second;
    if (to.unit.empty() && !from.unit.empty()) {
        to.unit = from_amount ? per_time(from.unit, seconds_per_unit) : amount_of(from.unit, seconds_per_unit);
        scale_ = from_amount ? scale_ : 1 / seconds_in_rate(from.unit, seconds_per_unit);
    }
}

/// For each of the reader's fields, the provider's.
std::vector<size_t> RecordLink::field_sources() const {
    const std::vector<std::string>& given = track.output.format.fields;
    const std::vector<std::string>& wanted = input_->format.fields;
    const auto find_in = [](const std::vector<std::string>& fields, const std::string& name, std::string_view side) {
        const auto found = std::ranges::find(fields, name);
        if (found == fields.end()) {
            throw ModelError(fmt::format("the {} has no field '{}'", side, name),
                             suggest(name, std::vector<std::string_view>(fields.begin(), fields.end())));
        }
        return static_cast<size_t>(found - fields.begin());
    };
    std::vector<std::string> names = wanted.empty() ? std::vector<std::string>(1) : wanted;
    for (const auto& [field, source] : stated_fields_) {
        names[field.empty() && wanted.size() <= 1 ? 0 : find_in(wanted, field, "input")] = source;
    }
    if (names[0].empty()) {
        if (given.size() > 1) {
            throw ModelError("the output has several fields, and the input takes one",
                             fmt::format("pick one on the connection, as in fields: {}", given[0]));
        }
        return {0};
    }
    std::vector<size_t> sources;
    sources.reserve(names.size());
    for (const std::string& name : names) {
        sources.push_back(find_in(given, name, "output"));
    }
    return sources;
}

std::vector<RecordLink::Term> RecordLink::cell_terms() const {
    const RecordFormat& from = track.output.format;
    const RecordFormat& to = input_->format;
    if (stated_cell_count_ != 0) {
        if (stated_cell_count_ != to.cells()) {
            throw ModelError(fmt::format("'cells' lists {}, but the input has {}", stated_cell_count_, to.cells()),
                             "list one entry for each cell of the input");
        }
        return stated_cells_;
    }
    if (from.shape != to.shape && (from.cells() != 1 || to.cells() != 1)) {
        throw ModelError(fmt::format("the output has {}, and the input {}", shape_text(from), shape_text(to)),
                         "say on the connection which cells go where, as in cells: [0, 3]");
    }
    std::vector<Term> terms;
    terms.reserve(to.cells());
    for (size_t cell = 0; cell < to.cells(); ++cell) {
        terms.push_back({cell, cell, 1});
    }
    return terms;
}

void RecordLink::bind_cells() {
    const RecordFormat& from = track.output.format;
    const RecordFormat& to = input_->format;
    terms_.clear();
    if (stated_cell_count_ == 0 && stated_fields_.empty() && from.shape == to.shape && from.fields == to.fields) {
        return;
    }
    const std::vector<Term> cells = cell_terms();
    const std::vector<size_t> sources = field_sources();
    for (size_t field = 0; field < sources.size(); ++field) {
        for (const Term& cell : cells) {
            terms_.push_back({field * to.cells() + cell.to, sources[field] * from.cells() + cell.from, cell.weight});
        }
    }
}

void RecordLink::check_recording(Diagnostics& diagnostics) const {
    if (track.recording == nullptr || input_->takes_gaps || reader->step == 0 || reader->last_step < 0) {
        return;
    }
    const bool open_ended = reader->element.run().settings().until == never;
    const Tick last_step = open_ended ? 0 : reader->last_step - reader->last_step % reader->step;
    const Interval first = interval_at(0);
    const Interval last = interval_at(last_step);
    if (!covers(0, first) || !covers(last_step, last)) {
        const Tick outside = records().stamp(0) > first.from ? first.from : last.to;
        diagnostics.add(track.recording->out_of_range(outside, reader_name()));
        return;
    }
    const size_t begin = records().count_through(first.from, 0) - 1;
    const bool reads_next = method_ == Method::linear;
    const size_t end =
        records().count_through(last.to - (window_ != 0 || reads_next ? 1 : 0), 0) + (reads_next ? 1 : 0);
    for (const size_t index : track.recording->suspects()) {
        if (index >= begin && index < end && !(records().scalar(index) >= least_)) {
            diagnostics.add(track.recording->bad_record(index, least_, reader_name()));
            return;
        }
    }
}

}  // namespace sluice
