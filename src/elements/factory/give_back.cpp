// The script function that returns units which an item keeps.
#include <fmt/core.h>

#include "elements/factory/claims.h"
#include "script/functions.h"

namespace sluice {
namespace {

class GiveBackOp final : public Op {
public:
    GiveBackOp(const Op* resource, Claims& claims, Where where) : resource_(resource), claims_(claims), where_(where) {}

    double eval(Frame& frame) const override {
        const uint32_t index = index_of(resource_->eval(frame));
        if (index != index_) {
            Element& element = *where_.run().identity(index).element;
            provider_ = dynamic_cast<Provider*>(&element);
            if (provider_ == nullptr) {
                where_.fail(fmt::format("'{}' is not a resource", element.name()));
            }
            index_ = index;
        }
        return claims_.give_back(*frame.item, provider_->pool());
    }

private:
    const Op* resource_;
    Claims& claims_;
    Where where_;
    mutable uint32_t index_ = UINT32_MAX;  // The last one, which saves the cast.
    mutable Provider* provider_ = nullptr;
};

Operand compile_give_back(Call& call) {
    Builder& builder = call.builder;
    call.acts();
    builder.note_item(call.node.offset);
    builder.note_outside();
    const Operand resource = call.as(Type::element, 0);
    if (resource.known) {
        Element& element = *builder.run.identity(index_of(resource.value())).element;
        if (dynamic_cast<Provider*>(&element) == nullptr) {
            throw ScriptError(resource.offset, fmt::format("'{}' is not a resource", element.name()));
        }
    }
    return call.result(builder.make<GiveBackOp>(resource.op, builder.run.service<Claims>(), call.where()),
                       Type::number);
}

std::vector<Function> resource_functions() {
    return {{"give_back",
             {"resource"},
             "Returns the units of a resource that the item keeps, and gives how many.",
             compile_give_back}};
}

const FunctionGroup resource_group("Resources", resource_functions);

}  // namespace
}  // namespace sluice
