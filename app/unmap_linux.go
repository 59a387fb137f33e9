//go:build production || dev

package app

/*
#define _GNU_SOURCE
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

// The first object is the program. A segment that was never writable holds nothing but its file's bytes.
static int unmap_segments(struct dl_phdr_info *program, size_t size, void *unused) {
	const ElfW(Addr) page = sysconf(_SC_PAGESIZE);
	for (int i = 0; i < program->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
		ElfW(Addr) start = program->dlpi_addr + segment->p_vaddr, end = (start + segment->p_filesz) / page * page;
		start = (start + page - 1) / page * page;
		if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) && start < end) madvise((void *)start, end - start, MADV_DONTNEED);
	}
	return 1;
}

static void unmap_program(void) { dl_iterate_phdr(unmap_segments, NULL); }
*/
import "C"

// unmapProgram lets go of the program's own code and constants. Linux maps far more of them than a start reads, and
// brings back from its cache what is used again.
func unmapProgram() { C.unmap_program() }
