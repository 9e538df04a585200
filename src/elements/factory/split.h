#pragma once

#include "elements/factory/count.h"
#include "elements/factory/packs.h"

namespace sluice {

class Split : public Holder {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;

protected:
    void on_enter(Item& item) override;

private:
    void multiply(Item& item);
    void unpack(Item& item);
    Outlet& way_of_original();

    Count into_;
    uint32_t part_slot_ = 0;
    Packs* packs_ = nullptr;
};

}  // namespace sluice
