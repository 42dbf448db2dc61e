def Faulty : Missing;
