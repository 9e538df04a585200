// Explains why a stepped element cannot go on.
#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "elements/stepped/network.h"

namespace sluice {
namespace {

/// The element whose own trouble is the cause of this one's, if there is one.
const Runner* awaited(const Runner& runner) {
    if (runner.wait.link == nullptr || runner.stepping) {
        return nullptr;
    }
    const Runner& provider = runner.wait.link->track.owner;
    return runner.wait.reason == Wait::For::provider || provider.dead ? &provider : nullptr;
}

/// From `runner` on. If they wait for one another, the last one waits for an earlier one.
std::vector<const Runner*> chain_from(const Runner& runner) {
    std::vector<const Runner*> chain;
    std::unordered_set<const Runner*> seen;
    for (const Runner* each = &runner; each != nullptr && seen.insert(each).second; each = awaited(*each)) {
        chain.push_back(each);
    }
    return chain;
}

std::string describe_wait(const Runner& runner) {
    const std::string who = fmt::format("'{}' at {}", runner.element.name(), time_text(runner.clock));
    if (runner.stepping) {
        return who + " is in the step that asks";
    }
    switch (runner.wait.reason) {
        case Wait::For::event_clock: return who + " waits for the event clock, since it reads or changes other things";
        case Wait::For::ready: return who + " waits for its `ready` to be true";
        case Wait::For::resume: return who + " waits to be resumed";
        case Wait::For::nothing: return who + " has sent all that it can";
        default: return who + " waits for " + runner.wait.link->describe_need(runner.clock);
    }
}

std::string cure_for(const Runner& root) {
    if (awaited(root) != nullptr || root.stepping || root.wait.reason == Wait::For::event_clock) {
        return "a link on the way needs a later record: give it interpolate: hold, or give its provider timing: "
               "forecast or a step no shorter than its reader's";
    }
    if (root.wait.link == nullptr) {
        return "look at what its `ready` reads; `now` there is the element's own clock";
    }
    return root.wait.link->track.recording != nullptr ? "end the run earlier, or extend the data"
                                                      : "have that output sent, or give it an `initial` record";
}

}  // namespace

const Runner* root_of_wait(const Runner& runner) {
    const Runner* last = chain_from(runner).back();
    return awaited(*last) == nullptr ? last : nullptr;
}

RunError stall_error(const Runner& runner, const std::string& opening) {
    std::vector<const Runner*> chain = chain_from(runner);
    const Runner& root = *chain.back();
    constexpr ptrdiff_t named_at_each_end = 3;
    if (std::ssize(chain) > 2 * named_at_each_end) {
        chain.erase(chain.begin() + named_at_each_end, chain.end() - named_at_each_end);
    }
    RunError error(opening.empty() ? "a stepped element can never go on: " : opening, cure_for(root));
    for (const Runner* each : chain) {
        error.cause += (each == &runner ? "" : "; ") + describe_wait(*each);
        error.elements.emplace_back(each->element.name());
    }
    if (opening.empty()) {
        error.time = to_units(runner.clock);
    }
    return error;
}

}  // namespace sluice
