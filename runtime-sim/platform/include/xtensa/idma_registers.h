/* The registers and descriptors of the iDMA engine. Offsets, fields, states and error bits are
   published. The descriptor type codes, the jump and the channel stride are this tool chain's. */
#ifndef _XTENSA_IDMA_REGISTERS_H
#define _XTENSA_IDMA_REGISTERS_H

/* In the address space of rer and wer. */
#define IDMAREG_BASE 0x00110000
#define IDMA_CHANNEL_STRIDE 0x400

#define IDMA_REG_SETTINGS 0x00
#define IDMA_REG_TIMEOUT 0x04
#define IDMA_REG_DESC_START 0x08
#define IDMA_REG_NUM_DESC 0x0c
#define IDMA_REG_DESC_INC 0x10
#define IDMA_REG_CONTROL 0x14
#define IDMA_REG_USERPRIV 0x18
#define IDMA_REG_STATUS 0x40
#define IDMA_REG_CURR_DESC 0x44
#define IDMA_REG_DESC_TYPE 0x48
#define IDMA_REG_SRC_ADDR 0x4c
#define IDMA_REG_DST_ADDR 0x50

#define IDMA_CONTROL_RESET 0
#define IDMA_CONTROL_ENABLE 1
#define IDMA_CONTROL_PAUSE 2

#define IDMA_STATE_MASK 7
#define IDMA_STATE_IDLE 0
#define IDMA_STATE_STANDBY 1
#define IDMA_STATE_BUSY 2
#define IDMA_STATE_DONE 3
#define IDMA_STATE_HALT 4
#define IDMA_STATE_ERROR 5

/* Bits of IDMA_REG_STATUS >> IDMA_ERRCODES_SHIFT. */
#define IDMA_ERRCODES_SHIFT 12
#define IDMA_ERR_FETCH_ADDR 0x80000
#define IDMA_ERR_READ_ADDR 0x20000
#define IDMA_ERR_WRITE_ADDR 0x08000
#define IDMA_ERR_DESC_OVFL 0x00800
#define IDMA_ERR_DESC_UNKNW 0x00400
#define IDMA_ERR_DESC_BAD_PARAMS 0x00100
#define IDMA_ERR_DESC_NULL_ADDR 0x00080

/* A control word whose low two bits are 0 is a jump: the address of the next descriptor. */
#define IDMA_DESC_CODE_MASK 7
#define IDMA_64B_DESC_CODE 1
#define IDMA_1D_DESC_CODE 3
#define IDMA_2D_DESC_CODE 7
#define DESC_IDMA_PRIOR_L 0
#define DESC_IDMA_PRIOR_H 0x00008000U
#define DESC_NOTIFY_W_INT 0x80000000U

/* Word indices. A descriptor has 4, 8 or 16 words, each as wide as an address. */
enum {
  IDMA_WORD_CONTROL,
  IDMA_WORD_SOURCE,
  IDMA_WORD_DESTINATION,
  IDMA_WORD_ROW_BYTES,
  IDMA_WORD_SOURCE_PITCH,
  IDMA_WORD_DESTINATION_PITCH,
  IDMA_WORD_ROW_COUNT,
  IDMA_WORD_SOURCE_TILE_PITCH = 8,
  IDMA_WORD_DESTINATION_TILE_PITCH,
  IDMA_WORD_TILE_COUNT
};
#define IDMA_DESC_WORDS(code)                                                                      \
  ((code) == IDMA_1D_DESC_CODE ? 4 : (code) == IDMA_2D_DESC_CODE ? 8 : 16)

#endif
