// The list of built-in element types.
#include <sluice/element.h>

#include "elements/flow/delay.h"
#include "elements/flow/queue.h"
#include "elements/flow/server.h"
#include "elements/flow/sink.h"
#include "elements/flow/source.h"

namespace sluice {

const std::vector<ElementType>& builtin_types() {
    static const std::vector<ElementType> types{
        type_of<Source>(),  //
        type_of<Queue>(),   //
        type_of<Server>(),  //
        type_of<Delay>(),   //
        type_of<Sink>(),    //
    };
    return types;
}

}  // namespace sluice
