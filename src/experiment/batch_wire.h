// A batch as bytes.
#pragma once

#include "experiment/batch.h"
#include "experiment/wire.h"

namespace sluice {

void write_batch(Wire& wire, Batch& batch);
/// The batch's text goes into `names`, and its elements are those of `roster`, a Run of the same model.
Batch read_batch(Wire& wire, NameBook& names, const Run& roster);

}  // namespace sluice
