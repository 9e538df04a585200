#pragma once

#include <sluice/holder.h>

namespace sluice {

class Queue : public Holder {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void connect(const Port& from, const Port& to, const Setup& setup) override;
    void reset() override;
    void on_timer(Timer& timer) override;
    [[nodiscard]] bool may_free_place() override;
    void figures(Figures& figures) override;
    void clear_statistics() override;
    void report(Results& results) override;
    void save(Archive& archive) override;

protected:
    [[nodiscard]] bool uses_further_ports(const Setup& setup) const override { return setup["patience"].given(); }
    void on_enter(Item& item) override;
    void on_exit(Item& item) override;
    Rank on_claim(Item& item) override;
    [[nodiscard]] Entrance quiet_entrance() const override;

private:
    struct Discipline;

    void enter_with_discipline(Item& item);
    [[nodiscard]] int64_t reneged() const;

    Discipline* discipline_ = nullptr;  // Null for first in, first out with endless patience.
};

}  // namespace sluice
