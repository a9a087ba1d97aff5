// What the test programs and the benchmark share. Any failure ends the program.

#ifndef KITH_TESTS_SUPPORT_H
#define KITH_TESTS_SUPPORT_H

#include <stdio.h>
#include <stdlib.h>

#include "kith.h"

static inline void require(bool is_met, const char *complaint) {
    if (!is_met) {
        fprintf(stderr, "error: %s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static inline void must(KithStatus status) {
    if (status != KITH_STATUS_OK) {
        require(false, kith_error_message().data);
    }
}

static inline FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (file == NULL) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return file;
}

// The caller frees the bytes.
static inline uint8_t *read_file(const char *path, size_t *length) {
    FILE *file = open_file(path, "rb");
    fseek(file, 0, SEEK_END);
    *length = (size_t)ftell(file);
    fseek(file, 0, SEEK_SET);
    uint8_t *bytes = malloc(*length);
    require(bytes != NULL && fread(bytes, 1, *length, file) == *length, "a file can't be read");
    fclose(file);
    return bytes;
}

static inline void write_file(const char *path, const void *bytes, size_t length) {
    FILE *file = open_file(path, "wb");
    require(fwrite(bytes, 1, length, file) == length && fclose(file) == 0, "a file can't be written");
}

static inline void load_file(KithSociety *society, const char *path) {
    size_t length = 0;
    uint8_t *save = read_file(path, &length);
    must(kith_load(society, save, length, NULL));
    free(save);
}

static inline uint64_t state_hash(const KithSociety *society) {
    uint64_t hash = 0;
    must(kith_state_hash(society, &hash));
    return hash;
}

#endif
