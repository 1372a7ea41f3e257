std::thread_local! {
    pub(super) static STEP_BY_STEP: core::cell::Cell<bool> = const { core::cell::Cell::new(false) };
}
