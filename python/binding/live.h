// One replication that Python steps, reads and changes.
#pragma once

#include <sluice/figures.h>
#include <sluice/snapshot.h>

#include <map>

#include "rows.h"

namespace sluice::python {

class Live final : private Observer {
public:
    Live(std::shared_ptr<const Model> model, bool records);

    [[nodiscard]] Run& run() const { return *run_; }
    void restore(const Snapshot& snapshot, std::optional<uint64_t> seed, std::optional<uint64_t> replication);
    /// Stops early if `*cancel` is set. Gives false once the replication is over.
    bool advance(Tick time, const std::atomic<bool>* cancel);

    /// A variable, or an element's figure such as `line.content`. None if there is no such thing.
    std::optional<double> get(const std::string& name);
    void set(const std::string& name, double value);
    Element& element(std::string_view name);
    std::vector<std::pair<std::string, double>> results();
    std::unique_ptr<Rows> take_records() { return std::exchange(records_, std::make_unique<Rows>()); }

private:
    void on_record(Tick time, std::string_view name, double value) override;
    Variable* find_variable(std::string_view name);
    const Figure* find_figure(const std::string& name);

    std::shared_ptr<const Model> model_;
    std::unique_ptr<Run> run_;
    std::unique_ptr<Rows> records_ = std::make_unique<Rows>();
    std::map<std::string, Figure> figures_;
};

}  // namespace sluice::python
