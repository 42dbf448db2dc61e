def A;
#else
