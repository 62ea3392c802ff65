use std::process::ExitCode;

use mimalloc::MiMalloc;
use wana::runner::LimitedAllocator;

#[global_allocator]
static ALLOCATOR: LimitedAllocator<MiMalloc> = LimitedAllocator(MiMalloc);

fn main() -> ExitCode {
    wana::cli::main()
}
