#pragma once

#include "elements/factory/count.h"
#include "elements/factory/gatherer.h"

namespace sluice {

class Combine : public Gatherer {
public:
    static ElementType declare();

    void shape(const Setup& setup) override;
    [[nodiscard]] std::span<const PortSpec> ports() const override { return ports_; }
    void configure(const Setup& setup) override;
    void check(const Setup& setup) override;
    void reset() override;
    void reserve(const Link& link, int32_t places) override;
    void save(Archive& archive) override;

protected:
    [[nodiscard]] bool admits(const Item& item, const Link& link) override;
    void on_enter(Item& item) override;

private:
    void read_recipe(Group& group);
    void assemble(Group& group);

    std::vector<PortSpec> ports_;
    std::vector<Count> quantities_;  // By input port. The first is for the main item.
    std::vector<int32_t> incoming_;  // Likewise: the items that movers are bringing.
};

}  // namespace sluice
