1 FORJ=0TO5:CLS:FORI=0TO6:N=ASC("āāąąĆĆąĄĄăăĂĂāąąĄĄăăĂąąĄĄăăĂāāąąĆĆąĄĄăăĂĂā"+J*7+I):LCI*4,10-N:?"♪":T=I/6*30+30:BEEPASC(" >;8642"+N)-32,T-5:WAITT:NEXT:NEXT
