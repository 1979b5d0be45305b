/* The transport and packet framing of GDB's remote serial protocol. */
#ifndef Q7_RUNTIME_SIM_SIM_GDB_CONNECTION_H
#define Q7_RUNTIME_SIM_SIM_GDB_CONNECTION_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_PACKET_BYTES = 0x4000, GDB_ON_STDIO = -1 };

/* Accepts one connection on a loopback port, or takes over standard input and output. Input from
   GDB then calls the signal handler. */
void open_gdb_connection(int port, void (*handle_input)(int signal));

/* The payload, which is valid until the next call, or NULL once GDB has disconnected. */
char *receive_packet(void);

void send_packet(const char *format, ...) __attribute__((format(printf, 1, 2)));
void send_hex_packet(const void *bytes, size_t size);

/* Call this after the last packet: GDB reports an error if it cannot acknowledge one. */
void wait_for_acknowledgment(void);

/* Fails unless the text is exactly `size` bytes in hexadecimal. */
bool decode_hex(const char *text, void *bytes, size_t size);

/* Whether GDB has sent Ctrl-C or has disconnected. Does not block. */
bool poll_interrupt_request(void);

#endif
