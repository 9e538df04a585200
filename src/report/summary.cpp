#include <fmt/format.h>
#include <sluice/model.h>
#include <sluice/report.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "experiment/result_names.h"
#include "report/experiment_text.h"
#include "report/findings.h"
#include "report/text_buffer.h"
#include "report/text_table.h"

namespace sluice {
namespace {

constexpr size_t screen_lines = 40;
constexpr size_t headline_rows = 3;
constexpr size_t name_width = 28;

std::string heading(const Model& model, const Outcome& outcome) {
    std::string text = fmt::format("{}: {}\n", shorten(model.name(), 48), extent_of(model, outcome));
    if (outcome.batches != 0)
        text += fmt::format("± half the 95% confidence interval, from {} batches.\n", outcome.batches);
    if (outcome.replications > 1) text += "Means over the replications, ± half the 95% confidence interval.\n";
    return text;
}

class Summary {
public:
    Summary(const Model& model, const Outcome& outcome)
        : outcome_(outcome), findings_(outcome), unit_(model.time_unit()), text_(heading(model, outcome)) {}

    std::string text() && {
        add_headlines();
        list_others();
        const size_t rows = rows_per_table();
        add_table({"Work", "utilization", "blocked", "throughput"}, findings_.workers, rows, &Summary::worker_row);
        add_table({"Waiting", fmt::format("mean wait ({})", unit_), "mean length", "longest"}, findings_.queues, rows,
                  &Summary::queue_row);
        add_table({"Other results"}, others_, rows, &Summary::other_row);
        return std::move(text_) + "\nFor every result, add --json; for some, --only 'NAME.*'.\n";
    }

private:
    struct Other {
        const Outcome::Owner* owner;
        const Outcome::Figure* figure;
    };

    static std::string name_of(const Outcome::Owner* owner) { return shorten(owner->name, name_width); }
    static std::string more(size_t count) { return fmt::format("and {} more", fmt::group_digits(count)); }
    std::string figure(const Outcome::Owner* owner, std::string_view name) const {
        return format_estimate(outcome_.find(*owner, name));
    }
    std::string share(const Outcome::Owner* owner, std::string_view name) const {
        return format_share(outcome_.find(*owner, name));
    }

    /// Rows for the first few of `items`, with `title` beside the first.
    template <class Items, class Describe>
    static void add_headline(std::vector<TextRow>& rows, const char* title, const Items& items, Describe describe) {
        for (size_t i = 0; i < std::min(items.size(), headline_rows); ++i) {
            rows.push_back({i == 0 ? title : "", describe(items[i])});
        }
        if (items.size() > headline_rows) rows.back().back() += "; " + more(items.size() - headline_rows);
    }

    void add_headlines() {
        std::vector<TextRow> rows;
        add_headline(rows, "Throughput", findings_.sinks, [&](const Outcome::Owner* sink) {
            return fmt::format("{} per {} into {}, {} in all", figure(sink, "throughput"), unit_, name_of(sink),
                               format_figure(mean_of(outcome_, *sink, "entered"), 3));
        });
        add_headline(rows, "Flow time", findings_.sinks, [&](const Outcome::Owner* sink) {
            const double slow = mean_of(outcome_, *sink, "flow_time.p95");
            if (std::isnan(slow)) return fmt::format("nothing reached {}", name_of(sink));
            return fmt::format("{} {} to {}, 95% within {}", figure(sink, "flow_time.mean"), unit_, name_of(sink),
                               format_figure(slow, 3));
        });
        add_headline(rows, "Losses", findings_.losses, [&](const Loss& loss) {
            std::string text = fmt::format("{} {} at {}", format_estimate(loss.items), loss.how, name_of(loss.owner));
            if (findings_.created == 0) return text;
            return text + fmt::format(", {}% of arrivals", format_figure(100 * loss.items.mean / findings_.created, 3));
        });
        if (findings_.losses.empty() && findings_.created > 0) rows.push_back({"Losses", "none"});
        if (const Outcome::Owner* busiest = findings_.bottleneck) {
            rows.push_back({"Bottleneck", fmt::format("{}, busy {}", name_of(busiest), share(busiest, "utilization"))});
        }
        if (!findings_.queues.empty() && grows_without_bound(outcome_, *findings_.queues[0])) {
            rows.push_back(
                {"Unstable", name_of(findings_.queues[0]) + " keeps growing: a longer run gives longer waits"});
        }
        if (!rows.empty()) text_ += "\n" + format_table(rows);
    }

    /// What the tables of flow elements leave out: outputs first, then tallies and variables, then other elements.
    void list_others() {
        for (const Outcome::Owner& owner : outcome_.owners) {
            if (owner.type != nullptr && (owner.type->traits.holds_items || owner.type->traits.works)) continue;
            const bool is_tally = owner.type == nullptr && !owner.name.empty();
            for (const Outcome::Figure& one : owner.figures) {
                const std::string& name = outcome_.names[one.name];
                if (is_timed_sample(name) || (owner.type != nullptr && name.starts_with("balance."))) continue;
                if (!is_tally || name.ends_with("mean") || name.ends_with("final")) others_.push_back({&owner, &one});
            }
        }
        std::ranges::stable_sort(others_, {}, [](const Other& other) {
            return static_cast<int>(!other.owner->name.empty()) + static_cast<int>(other.owner->type != nullptr);
        });
    }

    /// The most rows that each table may have for all to fit the screen.
    [[nodiscard]] size_t rows_per_table() const {
        const auto lines_with = [&](size_t rows) {
            size_t lines = std::ranges::count(text_, '\n') + 2;
            for (const size_t size : {findings_.workers.size(), findings_.queues.size(), others_.size()}) {
                if (size != 0) lines += 2 + std::min(size, rows + 1);
            }
            return lines;
        };
        size_t rows = screen_lines;
        while (rows > 1 && lines_with(rows) > screen_lines) --rows;
        return rows;
    }

    template <class Entry>
    void add_table(TextRow header, const std::vector<Entry>& all, size_t most, TextRow (Summary::*row)(Entry) const) {
        if (all.empty()) return;
        const size_t shown = all.size() <= most + 1 ? all.size() : most;
        std::vector<TextRow> rows = {std::move(header)};
        for (size_t i = 0; i < shown; ++i) {
            rows.push_back((this->*row)(all[i]));
            rows.back().front().insert(0, "  ");
        }
        if (shown < all.size()) rows.push_back({"  " + more(all.size() - shown)});
        text_ += "\n" + format_table(rows);
    }

    TextRow worker_row(const Outcome::Owner* owner) const {
        return {name_of(owner), share(owner, "utilization"), share(owner, "state.blocked"),
                figure(owner, "throughput")};
    }

    TextRow queue_row(const Outcome::Owner* owner) const {
        return {name_of(owner), figure(owner, "stay.mean"), figure(owner, "content.mean"), figure(owner, "content.max"),
                grows_without_bound(outcome_, *owner) ? "grows without bound" : ""};
    }

    TextRow other_row(Other other) const {
        const std::string& owner = other.owner->name;
        const std::string name = owner + (owner.empty() ? "" : ".") + outcome_.names[other.figure->name];
        return {shorten(name, 48), format_estimate(other.figure->moments.estimate())};
    }

    const Outcome& outcome_;
    Findings findings_;
    std::string_view unit_;
    std::string text_;
    std::vector<Other> others_;
};

}  // namespace

std::string extent_of(const Model& model, const Outcome& outcome) {
    const bool same_length = !(outcome.end_time.variance() > 0);
    std::string text =
        fmt::format("{} of {}{} {}", format_count(outcome.replications, "replication"), same_length ? "" : "about ",
                    format_figure(outcome.end_time.mean(), same_length ? 6 : 3), model.time_unit());
    if (outcome.warmup != 0) {
        text += fmt::format(", the first {} as warm-up", format_figure(outcome.warmup));
    } else if (model.automatic_warmup()) {
        text += ", no warm-up needed";
    }
    return text + fmt::format(", seed {}", outcome.seed);
}

bool summary_needs(const ElementType& type, std::string_view name) {
    const auto among = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::find(names, name) != names.end();
    };
    const Traits& traits = type.traits;
    return (!traits.holds_items && !traits.works) || among({"created", "refused", "reneged"}) ||
           (traits.ends_items && among({"entered", "throughput", "flow_time.mean", "flow_time.p95"})) ||
           (traits.works && among({"utilization", "state.blocked", "throughput"})) ||
           ((traits.buffers || traits.creates_items) &&
            among({"entered", "exited", "stay.mean", "content.mean", "content.max", "content.final"}));
}

void write_summary(const Model& model, const Outcome& outcome, const TextSink& sink) {
    sink(Summary(model, outcome).text());
}

void write_list(const Model& model, const Outcome& outcome, const TextSink& sink) {
    size_t width = 0;
    outcome.each(
        [&](std::string_view name, Estimate /*estimate*/) { width = std::max(width, count_characters(name)); });
    TextBuffer out(sink);
    out.put(heading(model, outcome));
    out.end_line();
    outcome.each([&](std::string_view name, Estimate estimate) {
        out.put(fmt::format("{:{}}   {}", printable(name), std::min<size_t>(width, 60), format_estimate(estimate)));
        out.end_line();
    });
    out.flush();
}

}  // namespace sluice
