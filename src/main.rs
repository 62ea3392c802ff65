use std::process::ExitCode;

use mimalloc::MiMalloc;
use wana::runner::Budgeted;

#[global_allocator]
static ALLOCATOR: Budgeted<MiMalloc> = Budgeted(MiMalloc);

fn main() -> ExitCode {
    wana::cli::main()
}
