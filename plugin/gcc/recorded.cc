#include "recorded.h"

#include "write/write.h"

#include "md5.h"

namespace
{

// Line ends and a byte order mark move no remark, so they do not count. Empty if FILE cannot be read again.
std::string digest_of(const char *file)
{
    struct stat status = {};
    FILE *source = stat(file, &status) == 0 && S_ISREG(status.st_mode) ? fopen(file, "rb") : nullptr;
    if (!source)
        return "";
    std::string text(status.st_size, '\0');
    text.resize(fread(&text[0], 1, text.size(), source));
    fclose(source);
    if (text.compare(0, 3, "\xef\xbb\xbf") == 0)
        text.erase(0, 3);
    text.erase(std::remove(text.begin(), text.end(), '\r'), text.end());
    alignas(md5_uint32) unsigned char sum[16];
    md5_buffer(text.data(), text.size(), sum);
    std::string digits;
    for (unsigned char byte : sum)
        digits += arena_format("%02x", byte);
    return digits;
}

} // namespace

recorded_remarks::recorded_remarks()
{
    record_begin(&record, getpwd(), &options);
}

recorded_remarks::~recorded_remarks()
{
    CLEAR(record);
}

position recorded_remarks::named(location_t location)
{
    position place = position_of(location);
    files.insert(place.file);
    return place;
}

void recorded_remarks::add_notes(const std::vector<note> &notes)
{
    for (const note &link : notes) {
        position place = named(link.location);
        record_note(&record, &place, link.text.c_str());
    }
}

void recorded_remarks::add(const remark &remark, const std::vector<note> &notes,
                           const std::vector<told_cause> &causes)
{
    files.insert(remark.name.position.file);
    record_remark(&record, &remark);
    add_notes(notes);
    for (const told_cause &cause : causes) {
        position place = cause.has_place ? named(cause.end.location) : position{};
        record_cause(&record, &place, cause.end.text.c_str(), cause.advice, cause.is_everywhere,
                     cause.is_merged);
        if (!cause.is_remarks_own)
            add_notes(cause.notes);
    }
}

void recorded_remarks::write()
{
    for (const std::string &file : files) {
        std::string digest = digest_of(file.c_str());
        if (!digest.empty())
            record_source(&record, file.c_str(), digest.c_str());
    }
    record_end(&record);
    write_section(".unheap.remarks", record.at, record.count);
}
