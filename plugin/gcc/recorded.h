// The remarks of one compilation, as `record` keeps them in the object file.
#ifndef UNHEAP_RECORDED_H
#define UNHEAP_RECORDED_H

#include "notes.h"

class recorded_remarks
{
  public:
    recorded_remarks();
    ~recorded_remarks();

    void add(const remark &remark, const std::vector<note> &notes, const std::vector<told_cause> &causes);
    void write();

  private:
    byte_list record = {};
    std::set<std::string> files;

    position named(location_t location);
    void add_notes(const std::vector<note> &notes);
};

#endif
