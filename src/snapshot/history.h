// The records made before a snapshot, so that a resumed run can give them again.
#pragma once

#include <sluice/run.h>

#include <unordered_map>

#include "snapshot/wire.h"

namespace sluice {

/// While it lives, it stands between a Run and its observer.
class History final : private Observer {
public:
    explicit History(Run& run) : run_(run), next_(run.observer()) { run.observe(this, run.tracing()); }
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History() { run_.observe(next_, run_.tracing()); }

    /// Nothing if there were too many to keep.
    std::optional<std::string> take();
    static void replay(std::string_view records, Run& run);

private:
    void on_record(Tick time, std::string_view name, double value) override;
    void on_trace(Tick time, const Element& element, Moment moment, uint64_t item) override {
        next_->on_trace(time, element, moment, item);
    }

    Run& run_;
    Observer* next_;
    Encoder rows_;
    std::unordered_map<std::string_view, size_t> names_;
    uint64_t last_time_ = 0;
};

}  // namespace sluice
