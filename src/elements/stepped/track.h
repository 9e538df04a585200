// What an output has sent, for as long as someone can still need it.
#pragma once

#include <sluice/stepped.h>

#include "elements/stepped/records.h"

namespace sluice {

/// Data that is all there before the run starts.
class Recording {
public:
    /// The mistake of reading record `index`, which is missing or below `least`.
    [[nodiscard]] virtual ModelError bad_record(size_t index, double least, std::string_view reader) const = 0;
    /// The mistake of needing data at `time`, which lies outside it.
    [[nodiscard]] virtual ModelError out_of_range(Tick time, std::string_view reader) const = 0;
    /// The records that are missing or negative, in order.
    [[nodiscard]] virtual std::span<const size_t> suspects() const = 0;

protected:
    ~Recording() = default;
};

/// Readers share its records, unless it may revise them. Then it keeps a journal of sends, which each link replays up
/// to the step that its reader is to see, however far another reader has made the element run.
class Track {
public:
    Track(Runner& its_owner, Output& its_output);
    ~Track();

    Runner& owner;
    Output& output;
    /// In a journal, the stamps are the times of the steps that sent them.
    Records records;
    std::vector<Tick> journal_stamps;
    size_t journal_start = 0;  ///< How many entries have been dropped from the journal.
    std::vector<RecordLink*> links;
    const Recording* recording = nullptr;
    /// How long a total or a mean lasts without a later record; 0 if only that record can tell.
    Tick last_span = 0;
    bool watched = false;

    [[nodiscard]] bool revises() const { return output.habit == Output::Habit::any_stamp; }
    [[nodiscard]] std::string_view port() const;
    /// `element.port`.
    [[nodiscard]] std::string name() const;

    /// Its format and habit are final.
    void settle();
    void reset();
    void save(Archive& archive);

    void send(Tick stamp, double value) {
        if (!plain_ || !records.try_append(stamp, value)) [[unlikely]] {
            send(stamp, std::span(&value, 1));
        }
    }
    void send(Tick stamp, std::span<const double> values);

    /// The link through which scripts read it, made when first asked for.
    RecordLink& script_link();
    /// The first stamp after now that scripts will see, as far as is known.
    Tick next_stamp();
    /// Hands the observer those records up to `time` that it has not had, and gives the stamp of the next.
    Tick show_through(Tick time);
    /// The run is over: shows the rest.
    void show_final();

private:
    void make_room();
    void show(const Records& shown, size_t index);

    bool plain_ = true;  // One number, and no journal.
    std::unique_ptr<RecordLink> script_link_;
    Records final_;  // If it revises and is watched: the records as they stand.
    Tick shown_through_ = -1;
    std::vector<std::string> labels_;  // For the observer, one for each number in a record.
};

}  // namespace sluice
