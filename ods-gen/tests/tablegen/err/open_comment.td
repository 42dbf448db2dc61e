/* outer /* inner */
def A;
