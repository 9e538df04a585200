#include "cli/command.h"

int main(int count, char** words) { return sluice::cli::dispatch(sluice::cli::commands(), count, words); }
