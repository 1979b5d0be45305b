/* Reads thin archives, whose members are paths. libelf does not know the format. */
#include "lib/tools/ld/link.h"

#include <ar.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool is_thin_archive(const char *path) {
  char magic[SARMAG] = {0};
  int descriptor = open(path, O_RDONLY | O_NONBLOCK);
  if (descriptor < 0)
    return false;
  bool is_thin =
      pread(descriptor, magic, SARMAG, 0) == SARMAG && memcmp(magic, "!<thin>\n", SARMAG) == 0;
  close(descriptor);
  return is_thin;
}

/* Only the index and the table of names have contents. A member's name is an offset in that table.
 */
name_list list_thin_members(const char *path) {
  q7_bytes content = q7_read_file(path);
  const char *names = "", *slash = strrchr(path, '/');
  name_list members = {0};
  for (size_t offset = SARMAG; offset < content.size;) {
    const struct ar_hdr *header = (const struct ar_hdr *)(content.bytes + offset);
    offset += sizeof *header;
    if (offset > content.size || memcmp(header->ar_fmag, ARFMAG, 2) != 0 ||
        header->ar_name[0] != '/')
      q7_report_fatal_error("%s: the file is truncated or damaged: bad archive member", path);
    bool is_member = header->ar_name[1] >= '0' && header->ar_name[1] <= '9';
    size_t number = strtoul(is_member ? header->ar_name + 1 : header->ar_size, NULL, 10);
    const char *end = is_member && number < strlen(names) ? strstr(names + number, "/\n") : NULL;
    if (is_member ? !end : number > content.size - offset)
      q7_report_fatal_error("%s: the file is truncated or damaged: bad table of names", path);
    if (is_member) {
      int directory_length = slash && names[number] != '/' ? slash + 1 - path : 0;
      Q7_APPEND(members) = q7_format_text("%.*s%.*s", directory_length, path,
                                          (int)(end - names - number), names + number);
      continue;
    }
    if (header->ar_name[1] == '/')
      names = q7_format_text("%.*s", (int)number, (const char *)content.bytes + offset);
    offset += number + number % 2;
  }
  return members;
}
