// A link: what one reader makes of an output's records.
#pragma once

#include "elements/stepped/track.h"

namespace sluice {

/// Why an element cannot make its next step.
struct Wait {
    enum class For : uint8_t {
        nothing,
        provider,     ///< The provider of `link` must step up to `through`.
        no_data,      ///< What `link` lacks can never come.
        event_clock,  ///< It keeps pace.
        ready,
        resume,
    };

    For reason = For::nothing;
    RecordLink* link = nullptr;
    Tick through = 0;

    explicit operator bool() const { return reason != For::nothing; }
};

/// Converting, resampling and mapping all happen here, once for each step of the reader.
class RecordLink {
public:
    /// Joins `from` to an input, as the connection `setup` says.
    RecordLink(Track& from, Runner& to, Input& input, const Setup& setup);
    /// For scripts, which read the last record as it is.
    explicit RecordLink(Track& from);

    Track& track;
    Runner* reader = nullptr;  ///< Null for scripts.
    Place place;
    /// If not 0, it closes a loop that is iterated until it changes by no more than this.
    double tolerance = 0;
    double relaxation = 1;
    /// The reader does not wait for a step whose `send` is stamped later than the reader's clock.
    bool skips_forecast_step = false;
    /// Both ends are iterated together, which sees to it that the provider has stepped.
    bool iterated = false;

    // Loading; in link_setup.cpp.

    /// Fills in the input's format, and works out the conversion. False after a mistake.
    bool bind(Diagnostics& diagnostics);
    /// Looks for gaps in recorded data, and for an early end, if the length of the run is known.
    void check_recording(Diagnostics& diagnostics) const;
    [[nodiscard]] Input& input() const { return *input_; }
    [[nodiscard]] std::string reader_name() const;

    // Running.

    void reset();
    void save(Archive& archive);

    /// Gives the input its value for the step at `time`, or says what that waits for.
    Wait fetch(Tick time) {
        const Tick from = time + ahead_;
        const Records& shared = track.records;
        const size_t at = cursor_;
        // Mostly the next record is just what is wanted. That a later one exists shows that it is final.
        if (direct_ && at + 1 < shared.size() && shared.stamp(at) == from &&
            (window_ == 0 || shared.stamp(at + 1) == from + window_)) [[likely]] {
            const double value = shared.scalar(at) * factor_ + offset_;
            if (value >= least_) [[likely]] {
                input_->value_ = value;
                cursor_ = at + 1;
                return {};
            }
        }
        return resample(time);
    }
    /// Gives the input values for up to `count` steps, as far as the next records are just what is wanted, and says for
    /// how many. `note_read` must follow with the number that were used.
    size_t fetch_batch(Tick time, Tick step, size_t count);
    void note_read(size_t count) { cursor_ += count; }
    /// The interval that a total or a mean is read over.
    void set_window(Tick window) {
        if (window != window_ && input_->format.covers_interval()) {
            change_window(window);
        }
    }
    [[nodiscard]] Tick window() const { return window_; }
    [[nodiscard]] std::span<double> values();

    struct Interval {
        Tick from = never;
        Tick to = never;
    };
    /// Finds the first record stamped from `from` to `through`, and with `whole` its end. Leaves `found` if none is.
    Wait find_record(Tick from, Tick through, bool whole, Interval& found) {
        const Records& rows = track.records;
        const size_t at = cursor_;
        if (track.recording != nullptr && at != 0 && at + 1 < rows.size() && rows.stamp(at - 1) < from &&
            rows.stamp(at) >= from && rows.stamp(at) <= through) [[likely]] {
            found = {rows.stamp(at), rows.stamp(whole ? at + 1 : at)};
            return {};
        }
        return search_record(from, through, whole, found);
    }

    /// For scripts: the last record stamped `time` or earlier as things stand, or nothing.
    std::span<const double> last_record(Tick time);
    /// The last step of the provider that a read at `time` sees, unless data is lacking.
    [[nodiscard]] Tick last_step_seen(Tick time) const;
    Tick stamp_after(Tick time);
    /// What the read at `time` lacks, for messages.
    [[nodiscard]] std::string describe_need(Tick time) const;

    // For the track, which drops what no link needs.

    [[nodiscard]] Tick earliest_need() const;
    void note_dropped(size_t count) { cursor_ -= std::min(cursor_, count); }
    /// Replays the part of the journal that every later read will see, and gives how far it has come.
    size_t replay_the_certain();

private:
    enum class Method : uint8_t { hold, linear, share };
    /// One number of the provider's record that goes into one of the reader's.
    struct Term {
        size_t to;
        size_t from;
        double weight;
    };

    [[nodiscard]] const Records& records() const { return track.revises() ? replayed_ : track.records; }
    [[nodiscard]] Interval interval_at(Tick time) const;
    void change_window(Tick window);
    Wait search_record(Tick from, Tick through, bool whole, Interval& found);
    Wait resample(Tick time);
    Wait await(Tick time, Interval wanted);
    [[nodiscard]] bool covers(Tick time, Interval wanted) const;
    [[nodiscard]] bool holds_at(Tick time, Tick moment) const;
    [[nodiscard]] bool hopeless(Interval wanted) const;
    [[nodiscard]] Tick end_of(size_t index) const;
    void blend(Interval wanted);
    void add(size_t index, double toward_next, double weight);
    void deliver(Interval wanted);
    [[noreturn]] void refuse_value(double value, Interval wanted) const;
    [[nodiscard]] Tick next_in_journal() const;
    void replay_through(Tick step);

    void read_mapping(const Setup& setup);
    void bind_units();
    void bind_cells();
    [[nodiscard]] std::vector<Term> cell_terms() const;
    [[nodiscard]] std::vector<size_t> field_sources() const;

    size_t cursor_ = 0;
    Tick ahead_ = 0;
    Tick window_ = 0;  // 0 for an instant.
    double factor_ = 1;
    double offset_ = 0;
    double least_ = 0;
    Input* input_ = nullptr;
    bool direct_ = false;  // A record with the reader's own stamps needs only `factor_` and `offset_`.

    Method method_ = Method::hold;
    std::optional<Method> stated_method_;
    double scale_ = 1;      // Of the units alone.
    int window_power_ = 0;  // 1 turns a rate into an amount, and -1 an amount into a rate.
    std::vector<double> blended_;
    std::vector<Term> terms_;  // Empty if the records have the same layout.
    std::vector<Term> stated_cells_;
    size_t stated_cell_count_ = 0;
    std::vector<std::pair<std::string, std::string>> stated_fields_;

    Records replayed_;
    size_t replayed_count_ = 0;
};

}  // namespace sluice
