#include "elements/stepped/iteration.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "elements/stepped/network.h"

namespace sluice {
namespace {

void fetch_within_loop(RecordLink& link) {
    const Tick time = link.reader->clock;
    if (link.fetch(time)) {
        throw RunError(fmt::format("in an iterated loop, {} lacks {}", link.reader_name(), link.describe_need(time)),
                       "each member must send at every step, and none can read ahead of another");
    }
}

}  // namespace

Iteration::Iteration(std::vector<Runner*> members)
    : members_(std::move(members)), states_(members_.size()), held_counts_(members_.size()) {
    for (Runner* member : members_) {
        member->iteration = this;
    }
    for (Runner* member : members_) {
        for (RecordLink* link : member->links) {
            link->iterated = link->track.owner.iteration == this && !link->track.owner.forecasts;
            if (link->iterated && link->tolerance != 0) {
                closing_.push_back(link);
            }
        }
    }
}

void Iteration::check(Diagnostics& diagnostics, Place place) const {
    const Runner& first = *members_.front();
    for (const Runner* member : members_) {
        const auto refuse = [&](std::string_view why, std::string hint) {
            diagnostics.error(place, fmt::format("this loop cannot be iterated: '{}' {}", member->element.name(), why),
                              std::move(hint));
        };
        if (member->step != first.step) {
            refuse(fmt::format("has another step than '{}'", first.element.name()), "give all its members one step");
        } else if (member->paced) {
            refuse("shares things other than its ports with the rest of the model, and its steps cannot be taken back",
                   "pass those values through a stepper outside the loop");
        } else if (std::ranges::any_of(member->tracks, &Track::revises)) {
            refuse("chooses its stamps", "send without `at`");
        }
    }
}

Wait Iteration::run_through(Tick through) {
    const Runner& first = *members_.front();
    while (first.clock <= through) {
        for (Runner* member : members_) {
            for (RecordLink* link : member->links) {
                if (const Wait lack =
                        link->iterated ? Wait() : member->blaming([&] { return link->fetch(first.clock); })) {
                    return lack;
                }
            }
        }
        solve();
        for (Runner* member : members_) {
            member->clock = after(member->clock, member->step);
        }
    }
    return {};
}

/// The first guess is the last step's answer, or at first the output's `initial`, or else 0.
void Iteration::guess() {
    for (RecordLink* link : closing_) {
        const Records& sent = link->track.records;
        if (sent.empty() || link->fetch(sent.last_stamp() - link->input().ahead)) {
            std::ranges::fill(link->values(), 0);
        }
    }
}

void Iteration::make_round() {
    for (Runner* member : members_) {
        member->blaming([&] {
            for (RecordLink* link : member->links) {
                if (link->iterated && link->tolerance == 0) {
                    fetch_within_loop(*link);
                }
            }
            member->stepping = true;
            if (!member->element.ready()) {
                throw RunError("it can never go on: it waits in an iterated loop for its `ready` to be true");
            }
            member->element.step();
            member->stepping = false;
        });
    }
}

const RecordLink* Iteration::pass_on(double& change) {
    const RecordLink* worst = nullptr;
    for (RecordLink* link : closing_) {
        const std::span<double> values = link->values();
        before_.assign(values.begin(), values.end());
        link->reader->blaming([&] { fetch_within_loop(*link); });
        for (size_t slot = 0; slot < values.size(); ++slot) {
            const double difference = values[slot] - before_[slot];
            if (!(std::abs(difference) <= std::max(link->tolerance, change))) {
                change = std::abs(difference);
                worst = link;
            }
            values[slot] = before_[slot] + link->relaxation * difference;
        }
    }
    return worst;
}

void Iteration::solve() {
    for (size_t index = 0; index < members_.size(); ++index) {
        Runner& member = *members_[index];
        if (member.clock > member.settled_through()) {
            member.mark_ahead();
        }
        states_[index].clear();
        member.kept.copy_to(states_[index]);
        held_counts_[index] = member.keeps_records ? member.held_records().size() : 0;
    }
    guess();
    constexpr int most_rounds = 1000;
    for (int round = 1;; ++round) {
        make_round();
        double change = 0;
        const RecordLink* worst = pass_on(change);
        if (worst == nullptr) {
            return;
        }
        if (round == most_rounds || !std::isfinite(change)) {
            worst->reader->blaming([&] {
                throw RunError(fmt::format("the loop does not settle: after {} rounds {} still changes by {:.3g}",
                                           round, worst->track.name(), change),
                               "give the link relax: 0.5 or less, or a larger tolerance; no member may draw");
            });
        }
        for (size_t index = 0; index < members_.size(); ++index) {
            members_[index]->kept.restore(states_[index].data());
            if (members_[index]->keeps_records) {
                members_[index]->held_records().resize(held_counts_[index]);
            }
        }
    }
}

}  // namespace sluice
