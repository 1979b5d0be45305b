/* Registers the destructor of a thread_local variable. With one thread, it runs at exit. */
int __cxa_atexit(void (*destructor)(void *), void *object, void *library);

int __cxa_thread_atexit(void (*destructor)(void *), void *object, void *library) {
  return __cxa_atexit(destructor, object, library);
}
