#include "runtime-sim/sim/gdb_connection.h"

#include "lib/support/diagnostics.h"

#include <arpa/inet.h>
#include <assert.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { INTERRUPT_REQUEST = 3 };

static int input, output;
static unsigned char input_buffer[MAX_PACKET_BYTES];
static size_t input_index, input_count;
static char last_packet[MAX_PACKET_BYTES + sizeof "$#00"];

static int accept_loopback_connection(int port) {
  struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
  socklen_t size = sizeof address;
  int listener = socket(AF_INET, SOCK_STREAM, 0);
  if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) ||
      bind(listener, (struct sockaddr *)&address, size) || listen(listener, 1) ||
      getsockname(listener, (struct sockaddr *)&address, &size))
    q7_report_fatal_error("--gdb=%d: %m", port);
  fprintf(stderr, "q7-sim: waiting for GDB on 127.0.0.1:%u\n", ntohs(address.sin_port));
  int connection = accept(listener, NULL, NULL);
  if (connection < 0)
    q7_report_fatal_error("--gdb=%d: %m", port);
  close(listener);
  setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  return connection;
}

void open_gdb_connection(int port, void (*handle_input)(int signal)) {
  if (port == GDB_ON_STDIO) {
    input = dup(STDIN_FILENO);
    output = dup(STDOUT_FILENO);
    if (!freopen("/dev/null", "r", stdin) || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
      q7_report_fatal_error("--gdb: cannot redirect the program's standard streams: %m");
  } else {
    input = output = accept_loopback_connection(port);
  }
  signal(SIGPIPE, SIG_IGN);
  signal(SIGIO, handle_input);
  fcntl(input, F_SETOWN, getpid());
  fcntl(input, F_SETFL, fcntl(input, F_GETFL) | O_ASYNC);
}

static int read_byte(void) {
  if (input_index == input_count) {
    ssize_t count = read(input, input_buffer, sizeof input_buffer);
    if (count <= 0)
      return EOF;
    input_index = 0;
    input_count = count;
  }
  return input_buffer[input_index++];
}

static unsigned char compute_checksum(const char *text, size_t size) {
  unsigned char sum = 0;
  while (size--)
    sum += *text++;
  return sum;
}

bool decode_hex(const char *text, void *bytes, size_t size) {
  if (strspn(text, "0123456789abcdefABCDEF") != 2 * size || text[2 * size])
    return false;
  for (size_t i = 0; i < size; i++)
    ((unsigned char *)bytes)[i] = strtoul((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
  return true;
}

char *receive_packet(void) {
  static char payload[MAX_PACKET_BYTES + 1];
  for (int byte; (byte = read_byte()) != EOF;) {
    if (byte == '-')
      dprintf(output, "%s", last_packet);
    if (byte != '$')
      continue;
    size_t size = 0;
    while ((byte = read_byte()) != EOF && byte != '#' && size < MAX_PACKET_BYTES)
      payload[size++] = byte;
    payload[size] = 0;
    char digits[3] = {0};
    for (unsigned i = 0; i < 2; i++)
      digits[i] = read_byte();
    unsigned char checksum;
    bool is_valid = byte == '#' && decode_hex(digits, &checksum, 1) &&
                    checksum == compute_checksum(payload, size);
    dprintf(output, is_valid ? "+" : "-");
    if (is_valid)
      return payload;
  }
  return NULL;
}

void send_packet(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int size = vsnprintf(last_packet + 1, MAX_PACKET_BYTES + 1, format, arguments);
  va_end(arguments);
  assert(size <= MAX_PACKET_BYTES);
  last_packet[0] = '$';
  sprintf(last_packet + 1 + size, "#%02x", compute_checksum(last_packet + 1, size));
  dprintf(output, "%s", last_packet);
}

void send_hex_packet(const void *bytes, size_t size) {
  char text[MAX_PACKET_BYTES + 1] = "";
  assert(2 * size <= MAX_PACKET_BYTES);
  for (size_t i = 0; i < size; i++)
    sprintf(text + 2 * i, "%02x", ((const unsigned char *)bytes)[i]);
  send_packet("%s", text);
}

void wait_for_acknowledgment(void) {
  for (int byte = 0; byte != EOF && byte != '+';)
    byte = read_byte();
}

bool poll_interrupt_request(void) {
  while (input_index < input_count || poll(&(struct pollfd){input, POLLIN, 0}, 1, 0) > 0) {
    int byte = read_byte();
    if (byte == EOF || byte == INTERRUPT_REQUEST)
      return true;
    if (byte == '$') {
      input_index--;
      break;
    }
  }
  return false;
}
