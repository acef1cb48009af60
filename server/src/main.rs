// A move makes many small allocations, some of them freed on another thread. The system's
// allocator spent a seventh of the server's time on them.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    noughts::run()
}
