#include "snapshot/envelope.h"

#include <fmt/core.h>
#include <sluice/errors.h>
#include <sluice/limits.h>
#include <zstd.h>

#include <boost/crc.hpp>
#include <memory>

#include "snapshot/wire.h"

namespace sluice {
namespace {

/// A transfer that takes the file for text changes the high bit or the line ends.
constexpr std::string_view snapshot_mark = "\x89SLUICE\r\n";
constexpr size_t header_bytes = snapshot_mark.size() + 4 + 8;
constexpr size_t checksum_bytes = 4;

uint32_t checksum_of(std::string_view bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

/// Memory grows with what comes out, and not with what the frame claims.
std::string decompress(std::string_view frame) {
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > limits::snapshot_bytes) refuse_snapshot("its contents are unreadable or larger than the limit");
    const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    std::string contents;
    ZSTD_inBuffer in{frame.data(), frame.size(), 0};
    for (size_t filled = 0, wanted = 1; wanted != 0;) {
        contents.resize(std::min<size_t>(size, 4 * filled + 16 * frame.size()));
        ZSTD_outBuffer out{contents.data(), contents.size(), filled};
        wanted = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(wanted) != 0) refuse_snapshot(ZSTD_getErrorName(wanted));
        if (wanted != 0 && out.pos == filled) refuse_snapshot("its contents end early");
        filled = out.pos;
    }
    return contents;
}

}  // namespace

std::string seal_envelope(std::string_view contents) {
    if (contents.size() > limits::snapshot_bytes) {
        throw ModelError(fmt::format("the snapshot would pass the limit of {} MB", limits::snapshot_bytes >> 20));
    }
    const size_t room = ZSTD_compressBound(contents.size());
    const auto frame = std::make_unique_for_overwrite<char[]>(room);
    const size_t size = ZSTD_compress(frame.get(), room, contents.data(), contents.size(), 1);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    Encoder file{std::string(snapshot_mark)};
    file.fixed<4>(snapshot_version);
    file.fixed<8>(header_bytes + size + checksum_bytes);
    file.bytes.append(frame.get(), size);
    file.fixed<checksum_bytes>(checksum_of(file.bytes));
    return std::move(file.bytes);
}

std::string open_envelope(std::string_view file) {
    if (file.empty() || !snapshot_mark.starts_with(file.substr(0, snapshot_mark.size()))) {
        throw ModelError(file.empty() ? "the file is empty, so it is not a snapshot" : "this is not a snapshot",
                         "name a file that `sluice run --save` wrote");
    }
    if (file.size() < header_bytes + checksum_bytes) refuse_snapshot("it is cut short");
    Decoder in(file.substr(snapshot_mark.size()));
    const uint64_t version = in.fixed<4>();
    if (const uint64_t length = in.fixed<8>(); length != file.size()) {
        refuse_snapshot(fmt::format("it is {}, with {} bytes in place of {}",
                                    length > file.size() ? "cut short" : "too long", file.size(), length));
    }
    const std::string_view frame = in.take(in.left() - checksum_bytes);
    if (in.fixed<checksum_bytes>() != checksum_of(file.substr(0, file.size() - checksum_bytes))) {
        refuse_snapshot("its checksum does not match, so it was altered after it was saved");
    }
    if (version != snapshot_version) {
        throw ModelError(fmt::format("the snapshot has format version {}, and this release reads up to {}", version,
                                     snapshot_version),
                         "use the release that wrote it, or a later one");
    }
    return decompress(frame);
}

}  // namespace sluice
