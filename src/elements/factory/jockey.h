#pragma once

#include <sluice/holder.h>

#include <set>

namespace sluice {

class Jockey : public Element {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void check(const Setup& setup) override;
    void reset() override { switches_ = 0; }
    void on_timer(Timer& timer) override;
    void clear_statistics() override;
    void report(Results& results) override;
    void save(Archive& archive) override;

private:
    class Lane;
    /// Each lane's length and index.
    using Lengths = std::set<std::pair<int32_t, uint32_t>>;

    void look_soon();
    [[nodiscard]] Holder* shortest_below(int32_t length) const;

    std::vector<Holder*> queues_;
    Lengths lengths_;
    int32_t margin_ = 2;
    Expr on_switch_;
    int64_t switches_ = 0;
    Alarm look_{*this, "look", Phase::patience};
};

}  // namespace sluice
